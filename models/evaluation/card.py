"""Writes the scores into the model card's tables."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean, stdev

from ..folders import Row

RIVALS = {"ours": "Ours", "mediapipe": "MediaPipe Pose", "residual": "Papers' network"}


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def _spread(values: list[float], form: str = ".1%") -> str:
    return f"{mean(values):{form}} ± {stdev(values):{form}}"


def _headline(s: Row) -> str:
    home, rival, photos = s["home"], s["mediapipe"], s["activities"]
    followed, alone = home["sequence"], home["single_frames"]
    paper = mean(fold["accuracy"] for fold in s["shape_classifier"])
    rows = [
        (
            "Exactly one person in a home-camera frame, followed / alone",
            followed["frames"],
            f"{followed['exactly_one']:.1%} / {alone['exactly_one']:.1%}",
            f"{rival['home_found']:.1%}",
        ),
        (
            "Posture in those frames, followed / alone",
            followed["posture_frames"],
            f"{followed['posture']:.1%} / {alone['posture']:.1%}",
            "",
        ),
        (
            "A person reported in a picture of nobody",
            s["nobody"]["pictures"],
            f"{s['nobody']['reported']:.1%}",
            f"{rival['nobody_reported']:.1%}",
        ),
        *(
            (
                f"Limb PCP, {name}",
                s[key]["ours"]["people"],
                f"{s[key]['ours']['limb_pcp']:.3f}",
                f"{s[key]['mediapipe']['limb_pcp']:.3f}",
            )
            for key, name in (
                ("lspet", "LSPET"),
                ("coco", "COCO (MediaPipe finds one person only)"),
            )
        ),
        ("Seven activities in photos", photos["photos"], f"{photos['accuracy']:.1%}", ""),
        (
            "Their errors, as a share of the papers' classifier's",
            photos["photos"],
            f"{(1 - photos['accuracy']) / (1 - paper):.2f}",
            "",
        ),
        ("Mean met error", photos["photos"], f"{photos['met_error']:.3f}", ""),
        (
            "A warm outfit gets more clo than a light one",
            s["clothing"]["pairs"],
            f"{s['clothing']['warm_over_light']:.1%}",
            "",
        ),
    ]
    return _table(("Measure", "Cases", "Ours", "MediaPipe Pose"), rows)


def _room_tables(s: Row) -> dict[str, str]:
    rooms = s["rooms"]
    names = {
        "at rest": "Sitting, lying, standing: under 1.5 met",
        "light": "Walking: 1.5 to 2.3 met",
        "vigorous": "Exercise, cleaning: over 2.3 met",
    }
    parts = {
        "stream": "Reported: stream",
        "snapshots": "Reported: snapshots",
        "stills": "Reported: stills only",
        "tuning": "Tuning: stream",
    }

    def cell(r: Row) -> str:
        return f"{r['right']} of {r['clips']} ({r['right_from_any_start']:.0%})"

    bands = [(text, *(cell(rooms[p]["bands"][b]) for p in parts)) for b, text in names.items()]
    labels = [
        (truth, sum(given.values()), ", ".join(f"{label} {n}" for label, n in given.items()))
        for truth, given in sorted(rooms["stream"]["confusion"].items())
    ]
    return {
        "rooms": _table(("Clips, and the right median", *parts.values()), bands),
        "labels": _table(("Clips of", "Frames", "Labels"), labels),
    }


def _joint_tables(s: Row) -> dict[str, str]:
    columns = [(data, method) for data in ("lspet", "coco") for method in RIVALS]
    head = [f"{data.upper()}: {RIVALS[method]}" for data, method in columns]

    def rows(key: str, form: str, prefix: str = "") -> list[list[str]]:
        values = [s[data][method][key] for data, method in columns]
        return [
            [prefix + name.replace("_", " ")]
            + ["" if value.get(name) is None else f"{value[name]:{form}}" for value in values]
            for name in values[0]
        ]

    totals = [
        [name, *(f"{s[data][method][key]:.2f}" for data, method in columns)]
        for name, key in (("all parts", "all_parts_pcp"), ("share of people found", "found"))
    ]
    parts = rows("pcp", ".2f") + rows("limb_pcp_by_lean", ".2f", "limbs, trunk ") + totals
    return {"pcp": _table(["PCP", *head], parts), "mse": _table(["MSE", *head], rows("mse", ".0f"))}


def _activity_tables(s: Row) -> dict[str, str]:
    ours, folds = s["activities"], s["shape_classifier"]
    f1 = [
        (f"F1, {name}", f"{value:.2f}", _spread([fold["f1"][name] for fold in folds], ".2f"))
        for name, value in ours["f1"].items()
    ]
    overall = [
        (name, _spread(ours[f"{key}_by_fold"], form), _spread([f[key] for f in folds], form))
        for name, key, form in (("Accuracy", "accuracy", ".1%"), ("Met error", "met_error", ".3f"))
    ]
    overall.append(("Met error of the best fixed met", f"{ours['best_fixed_met_error']:.3f}", ""))
    published = {"home": "98.9%", "office": "88.2%"}
    sets = [
        (name, published[name], ", ".join(r["activities"]), r["photos"], f"{r['accuracy']:.1%}")
        for name, r in s["paper_sets"].items()
    ]
    decisions = [
        (m, f"{r['exact']:.1%}", f"{r['met_error']:.3f}") for m, r in s["decisions"].items()
    ]
    return {
        "activities": _table(("", "Ours", "Papers' classifier"), overall + f1),
        "sets": _table(("Set", "Published", "Our nearest activities", "Photos", "Ours"), sets),
        "decisions": _table(("Method", "Minutes with the right met", "Met error"), decisions),
    }


def _other_tables(s: Row) -> dict[str, str]:
    clothing = s["clothing"]
    names = {
        "mean_error": "Mean absolute error, clo",
        "bias": "Bias, clo",
        "rms_error": "Root mean square error, clo",
        "outfit_spread": "The same for a constant guess, clo",
        "camera_weight": "The camera's due weight",
    }
    empty = s["empty_rooms"]
    presence = [
        (
            "Empty rooms vacant in a camera's first frame",
            f"{empty['vacant']} of {empty['pictures']}",
        ),
        *(
            (f"Home clips: {p} told right", f"{v:.1%}")
            for p, v in s["home"]["sequence"]["by_posture"].items()
        ),
        *(
            (f"Office clip: `{k}` frames told right", f"{v['right']:.1%}")
            for k, v in s["visits"].items()
        ),
        *(
            (f"A person reported in a `{k}` picture", f"{v:.1%}")
            for k, v in s["nobody"]["by_kind"].items()
        ),
    ]
    looks = [
        (name, r["patches"], f"{r['limb_pcp']:.3f}", f"{r['accuracy']:.1%}")
        for name, r in s["looks"].items()
    ]
    teaching = [
        (room, activity, *(r[key] for key in ("examples", "frames", "before", "after")))
        for room, activities in s["teaching"].items()
        for activity, r in sorted(activities.items())
    ]
    return {
        "teaching": _table(
            ("Room", "Activity", "Examples", "Frames", "Errors before", "Errors after"), teaching
        ),
        "clothing": _table(
            ("Measure", "Value"), [(n, f"{clothing[k]:.2f}") for k, n in names.items()]
        ),
        "presence": _table(("Measure", "Value"), presence),
        "looks": _table(("Inference", "Patches", "Limb PCP, LSPET", "Seven activities"), looks),
    }


def write_card(scores: Row, card: Path) -> None:
    """Replace what stands between each pair of markers."""
    tables = {"headline": _headline(scores)}
    tables |= _room_tables(scores) | _joint_tables(scores)
    tables |= _activity_tables(scores) | _other_tables(scores)
    marked = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    card.write_text(marked.sub(lambda m: f"{m[1]}{tables[m[2]]}\n{m[3]}", card.read_text()))
