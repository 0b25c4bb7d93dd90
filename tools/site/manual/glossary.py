"""The glossary's entries with pictures. A search for any of their names leads here first."""

from rocviz.confusion import Confusion
from rocviz.metrics import METRICS, attribute_name
from rocviz.plot import Picture, formula, ks, pairs, pr, roc
from rocviz.scores import Scores
from rocviz.web.embedding import figure


def metrics_of_counts(counts: Confusion[float]) -> str:
    entries = []
    for metric in METRICS:
        words = f"Also called: {', '.join(metric.synonyms)}. " if metric.synonyms else ""
        words += f"In rocviz it is `c.{attribute_name(metric.title)}`"
        words += f", and in scikit-learn {metric.in_scikit_learn}." if metric.in_scikit_learn else "."
        entries.append(_entry([metric.title, *metric.synonyms], words, formula(counts, metric.title)))
    return "\n".join(entries)


def curves(scores: Scores) -> str:
    return "\n".join(
        [
            _entry(["ROC curve", "ROC"], "TPR against FPR, with a point for each threshold.", roc(scores, area=False)),
            _entry(["AUC", "AUROC"], "The share of positive-negative pairs in the right order.", pairs(scores)),
            _entry(["KS", "Kolmogorov-Smirnov"], "The largest gap between TPR and FPR.", ks(scores)),
            _entry(["Average precision", "AP"], "The area under the precision-recall steps.", pr(scores)),
        ]
    )


def _entry(names: list[str], words: str, picture: Picture) -> str:
    index = "".join(f"```{{index}} ! {name}\n```\n" for name in names)
    return f"{index}\n### {names[0]}\n\n{words}\n\n```{{raw}} html\n{figure(picture.chart)}\n```\n"
