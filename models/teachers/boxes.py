"""Have DETR find the people in the training photos that label only one of them, or none."""

import json

import torch
from tqdm import tqdm
from transformers import AutoImageProcessor, DetrForObjectDetection

from ..folders import WORK, labels, picture

TEACHER = "facebook/detr-resnet-50"
FOLDERS = ("postures", "actions_har", "actions_stanford40")
SIZE = {"shortest_edge": 320, "longest_edge": 512}
PERSON = 1
# Doubtful boxes are kept too: training neither rewards nor punishes a find inside them.
LOWEST_SCORE = 0.3
MOST_BOXES = 30


def main() -> None:
    """Write `boxes.jsonl`: for each picture, boxes with a score, best first."""
    torch.set_num_threads(1)
    processor = AutoImageProcessor.from_pretrained(TEACHER, size=SIZE)
    model = DetrForObjectDetection.from_pretrained(TEACHER).eval()
    rows = [row for folder in FOLDERS for row in labels(folder, "train")]
    WORK.mkdir(parents=True, exist_ok=True)
    with (WORK / "boxes.jsonl").open("w") as out, torch.no_grad(), torch.autocast("cpu"):
        for row in tqdm(rows, desc="boxes"):
            photo = picture(row)
            result = model(**processor(images=photo, return_tensors="pt"))
            scores, best = result.logits[0].float().softmax(-1)[:, PERSON].topk(MOST_BOXES)
            centres, sizes = result.pred_boxes[0, best].float().chunk(2, dim=1)
            corners = torch.cat([centres - sizes / 2, centres + sizes / 2], dim=1).clamp(0, 1)
            found = torch.cat([corners * torch.tensor(photo.size * 2), scores[:, None]], dim=1)
            # Every photo shows someone, so the best box counts however low its score.
            kept = found[: max(1, int((scores > LOWEST_SCORE).sum()))]
            boxes = kept.double().round(decimals=2).tolist()
            print(json.dumps({"file": row["file"], "boxes": boxes}), file=out, flush=True)


if __name__ == "__main__":
    main()
