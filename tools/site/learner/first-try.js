// The first answer to a quiz or an exercise, which later answers never change.

export const wasTried = ({ solved, missedAt, first }) => Boolean(solved || missedAt || first);

// A record from before first tries were kept has none, and never gets one.
export const firstTry = (earlier, attempt) => (wasTried(earlier) ? earlier.first : { at: Date.now(), ...attempt });

// How many of the records were `right` or `wrong` at the first try, or were tried with an `unknown` first result.
export function countFirstTries(records) {
  const tried = records.filter(wasTried);
  const right = tried.filter(({ first }) => first?.isRight === true).length;
  const wrong = tried.filter(({ first }) => first?.isRight === false).length;
  return { right, wrong, unknown: tried.length - right - wrong };
}
