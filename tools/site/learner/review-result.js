// The end of a round, fit to print. A belief counts as held only if its own answer was the last one chosen.
import { html, withCode } from "../../../rocviz/web/js/dom.js";

// The lesson's page marks the belief, and scrolls to it. Its apostrophes are curly there.
export const atTheBelief = (address, belief) =>
  address.replace("#", `?mark=${encodeURIComponent(belief.replaceAll("'", "’"))}#`);

export function result(items, topics, lessons, storage) {
  const outcomeOf = ({ key }) => storage.get(`review/${key}`).outcome;
  const entry = ({ belief, truth, variants, lesson, section }) =>
    html(
      "li",
      {},
      html("b", {}, belief ? `“${belief}”` : withCode(variants[0].ask)),
      html("p", {}, withCode(truth)),
      html(
        "a",
        { href: belief ? atTheBelief(section.address, belief) : section.address },
        `${lessons[lesson].title}: ${section.heading}`,
      ),
    );
  function part(outcome, heading) {
    const some = topics.filter((topic) => outcomeOf(topic) === outcome);
    return some.length ? [html("h3", {}, heading), html("ul", { class: `beliefs ${outcome}` }, some.map(entry))] : [];
  }
  const parts = [...part("believes", "Misconceptions that you still hold"), ...part("wrong", "Not sure yet")];
  const beliefs = topics.filter(({ belief }) => belief);
  const cleared = beliefs.filter((one) => outcomeOf(one) === "right").length;
  const unasked = beliefs.filter((one) => !outcomeOf(one)).length;
  const right = items.filter(({ outcome }) => outcome === "right").length;
  return [
    html("h2", { tabindex: -1 }, `Your result: ${right} of ${items.length} right`),
    html("p", { class: "aside" }, new Date().toLocaleDateString("en-GB", { dateStyle: "long" })),
    html(
      "p",
      {},
      beliefs.length > 0 && `You are clear of ${cleared} of the course's ${beliefs.length} common mistakes. `,
      unasked > 0 && `More rounds will ask about the ${unasked} that you have not met yet. `,
      !parts.length && "Nothing that you were asked needs another look.",
    ),
    ...parts,
  ];
}
