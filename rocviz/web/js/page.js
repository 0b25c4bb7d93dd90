import chart from "./chart.js";
import quiz from "./quiz.js";
import { mountAll } from "./stand-in.js";

const start = () => mountAll({ chart, quiz });

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
