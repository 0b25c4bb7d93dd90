// The script of every page that has the theme. Decks and figure pages have their own.
import chart from "../../rocviz/web/js/chart.js";
import quiz from "../../rocviz/web/js/quiz.js";
import { mountAll } from "../../rocviz/web/js/stand-in.js";
import { startCells } from "./cells/cells.js";
import { editsIn } from "./cells/edits.js";
import { withShareLink } from "./figures/position.js";
import { startOwnProgress } from "./hand_in/own-progress.js";
import { showProgress } from "./learner/progress.js";
import { startReview } from "./learner/review.js";
import { withSavedState } from "./learner/saved-state.js";
import { withStorage } from "./learner/storage.js";
import { startTour } from "./learner/tour.js";
import { setUpDownloads } from "./lessons/download-links.js";
import { exercisesWith } from "./lessons/exercise.js";
import { hideAnswers } from "./lessons/predictions.js";
import { applyTheme } from "./theme/dark-mode.js";
import { setUpLayout } from "./theme/layout.js";
import { showLinkTarget } from "./theme/link-target.js";
import { startYourScores } from "./your_scores/page.js";

applyTheme();
addEventListener("DOMContentLoaded", () => {
  setUpLayout();
  setUpDownloads();
  document.querySelectorAll(".your-scores").forEach(startYourScores);
  withStorage((storage) => {
    const edits = document.querySelector(".lesson-end") && editsIn(storage);
    const mount = () => mountAll({ chart, quiz, check: exercisesWith(edits) }, withShareLink(withSavedState(storage)));
    mount();
    hideAnswers(storage);
    if (edits) startCells(edits, mount);
    showLinkTarget();
    showProgress(storage);
    for (const root of document.querySelectorAll(".tour")) startTour(root, storage);
    for (const root of document.querySelectorAll(".review")) startReview(root, storage);
    for (const root of document.querySelectorAll(".own-progress")) startOwnProgress(root, storage);
  });
});
