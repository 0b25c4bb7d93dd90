// Which files are one student's. Two are, only if they have the same name and share a browser's ID.
import { changesFrom } from "./merging.js";

const COUNTED = /^(quiz|check|tasks|review)\//;

const nameOf = ({ name }) => name.toLowerCase();

// Each student is their latest file, with any work that only an earlier one has.
export function studentsIn(files) {
  const setAside = files.filter(({ problem }) => problem);
  const merged = [];
  const byName = new Map();
  const latestFirst = files.filter(({ problem }) => !problem).sort((one, other) => other.savedAt - one.savedAt);
  for (const file of latestFirst) {
    const namesakes = byName.get(nameOf(file)) ?? [];
    const ids = new Set(file.browsers);
    const student = namesakes.find(({ browsers }) => browsers.some((id) => ids.has(id)));
    if (!student) {
      byName.set(nameOf(file), [...namesakes, { ...file, files: [file] }]);
      continue;
    }
    const changes = changesFrom(student.records, file.records).filter(([key]) => COUNTED.test(key));
    student.records = new Map([...student.records, ...changes]);
    student.browsers = [...student.browsers, ...file.browsers];
    student.files.push(file);
    if (changes.length) merged.push({ path: file.path, problem: `Its work was added to that in ${student.path}.` });
    else setAside.push({ path: file.path, problem: `It repeats what is in ${student.path}.` });
  }
  const students = [...byName.values()].flat().sort((one, other) => one.name.localeCompare(other.name));
  return { students, setAside, merged };
}

function groupsBy(students, keysOf) {
  const groups = new Map();
  for (const student of students)
    for (const key of new Set(keysOf(student))) groups.set(key, [...(groups.get(key) ?? []), student]);
  const shared = [...groups.values()].filter((group) => group.length > 1);
  return [...new Map(shared.map((group) => [group.map(({ path }) => path).join(), group])).values()];
}

// Only the teacher can tell whether each of these groups is one person.
export const withOneName = (students) => groupsBy(students, (student) => [nameOf(student)]);
export const withOneBrowser = (students) => groupsBy(students, ({ browsers }) => browsers);

export function countAsOne(group) {
  const { name } = group.reduce((one, other) => (other.savedAt > one.savedAt ? other : one));
  const id = `joined ${group[0].path}`;
  for (const file of group.flatMap(({ files }) => files))
    Object.assign(file, { name, browsers: [...file.browsers, id] });
}
