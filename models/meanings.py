"""What the data sets' labels mean in this project's terms."""

from activity_comfort.observation import Activity, Posture

SURE_BOX = 0.85
"""The box teacher's score from which a box counts as a person."""

_SEATED, _STANDING = {Posture.SEATED}, {Posture.STANDING}
_RESTING = {Posture.SEATED, Posture.RECLINING}
_EITHER = {Posture.SEATED, Posture.STANDING}
_IDLE = {Activity.SEATED_QUIET, Activity.STANDING_RELAXED}

# The postures and activities that a photo with each action label may show.
ACTIONS: dict[str, tuple[set[Posture], set[Activity]]] = {
    "sleeping": ({Posture.LYING}, {Activity.SLEEPING}),
    "sitting": (_SEATED, {Activity.SEATED_QUIET}),
    "watching_TV": (_RESTING, {Activity.SEATED_QUIET}),
    "eating": (_SEATED, {Activity.SEATED_QUIET}),
    "reading": (_RESTING, {Activity.READING}),
    "writing_on_a_book": (_SEATED, {Activity.WRITING}),
    "using_a_computer": (_SEATED, {Activity.TYPING}),
    "using_laptop": (_SEATED, {Activity.TYPING}),
    "cooking": (_STANDING, {Activity.COOKING}),
    "cutting_vegetables": (_STANDING, {Activity.COOKING}),
    "washing_dishes": (_STANDING, {Activity.COOKING}),
    "cleaning_the_floor": (_STANDING, {Activity.CLEANING}),
    "writing_on_a_board": (_STANDING, {Activity.STANDING_RELAXED, Activity.FILING_STANDING}),
    "phoning": (_EITHER, _IDLE),
    "texting_message": (_EITHER, _IDLE),
    "drinking": (_EITHER, _IDLE),
    "playing_guitar": (_EITHER, _IDLE),
    "walking_the_dog": (_STANDING, {Activity.WALKING}),
    "running": (_STANDING, {Activity.EXERCISING}),
    "jumping": (_STANDING, {Activity.EXERCISING}),
    "dancing": (_STANDING, {Activity.EXERCISING}),
}

_GARMENT_TAGS = {
    "top": "top bodysuit",
    "t_shirt": "t-shirt",
    "shirt": "shirt blouse",
    "sweater": "sweater jumper cardigan sweatshirt hoodie",
    "vest": "vest",
    "jacket": "jacket blazer suit",
    "coat": "coat cape",
    "dress": "dress romper",
    "trousers": "pants jeans suit",
    "leggings": "leggings tights",
    "shorts": "shorts",
    "skirt": "skirt",
    "stockings": "stockings socks",
    "boots": "boots",
}


def acting_box(found: list[list[float]]) -> list[float]:
    """Return whom an action label is about, of the teacher's scored boxes: large and sure."""
    return max(found, key=lambda b: (b[2] - b[0]) * (b[3] - b[1]) * b[4] ** 4)[:4]


def garments(tags: list[str]) -> frozenset[str]:
    """Return the garment classes among Clothing Co-Parsing's tags."""
    return frozenset(name for name, own in _GARMENT_TAGS.items() if set(own.split()) & set(tags))
