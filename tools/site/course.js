import chart from "../../rocviz/web/js/chart.js";
import quiz from "../../rocviz/web/js/quiz.js";
import { mountAll } from "../../rocviz/web/js/stand-in.js";
import check from "./lessons/exercise.js";
import { applyTheme, furnish, keepHighlightsToProse } from "./theme/layout.js";
import { showProgress } from "./learner/progress.js";
import { remembering } from "./learner/remembering.js";
import { startReview } from "./learner/review.js";
import { saveFromDisk } from "./lessons/download-links.js";
import { withStorage } from "./learner/storage.js";
import { startTour } from "./learner/tour.js";
import { hideAnswers } from "./lessons/predictions.js";
import { startYourScores } from "./your_scores/page.js";

applyTheme();
keepHighlightsToProse();
addEventListener("DOMContentLoaded", () => {
  furnish();
  saveFromDisk();
  document.querySelectorAll(".your-scores").forEach(startYourScores);
  withStorage((storage) => {
    mountAll({ chart, quiz, check }, remembering(storage));
    hideAnswers(storage);
    showProgress(storage);
    for (const root of document.querySelectorAll(".tour")) startTour(root, storage);
    for (const root of document.querySelectorAll(".review")) startReview(root, storage);
  });
});
