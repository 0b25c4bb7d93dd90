// The ID that course_id.py gave this site.
export const courseId = () => document.querySelector("meta[name=rocviz-course]").content;
