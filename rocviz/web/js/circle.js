// The twin of explore/_circle.py, and the circle's grips.
import { boxesByCell } from "./cells.js";
import { within } from "./numbers.js";

const TURNS = Array.from({ length: 121 }, (_, n) => (n * Math.PI) / 60);

function recount({ x, y, radius, places, frame: [width, height, divide] }) {
  const boxes = places.map(([across, up]) => ({
    x: across,
    y: up,
    actual: across < divide,
    flagged: (across - x) ** 2 + (up - y) ** 2 <= radius ** 2,
  }));
  return {
    rim_x: TURNS.map((turn) => within(x + radius * Math.cos(turn), 0, width)),
    rim_y: TURNS.map((turn) => within(y + radius * Math.sin(turn), 0, height)),
    ...boxesByCell(boxes),
  };
}

// On the rim, on the side that has more room.
function knobOf({ x, y, radius, frame: [width] }) {
  return [within(x + (x > 0.7 * width ? -radius : radius), 0, width), y];
}

function grips({ frame: [width, height] }) {
  const centre = (x, y) => ({
    x: Math.round(2 * within(x, 0, width)) / 2,
    y: Math.round(2 * within(y, 0, height)) / 2,
  });
  const sized = (radius) => ({ radius: Math.round(within(radius, 0, height)) });
  return [
    {
      look: "whole",
      attributes: { role: "application", "aria-label": "The circle. Drag it, or move it with the arrow keys" },
      at: ({ x, y, radius }) => [x, y, radius],
      moveTo: (point) => centre(...point),
      nudge: ([across, up], { x, y }) => centre(x + 3 * across, y + 3 * up),
    },
    {
      look: "knob",
      attributes: { tabindex: undefined, "aria-hidden": "true" },
      slider: "radius", // it takes the keys
      at: knobOf,
      moveTo: ([across, up], { x, y }) => sized(Math.hypot(across - x, up - y)),
    },
  ];
}

export default { recount, grips };
