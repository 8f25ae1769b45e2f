"""A toy town. Each place wants one item, and the agent is not told which."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Chore:
    text: str
    places: tuple


NEEDS = {
    "kiosk": "wallet",
    "post office": "wallet",
    "library": "library card",
    "market": "basket",
}

# The kiosk is shut for a short holiday and opens again on day 4.
CLOSED_ON = {"kiosk": {1, 2, 3}}

CHORES = [
    Chore("Post a birthday parcel", ("kiosk", "post office")),
    Chore("Borrow a book about bees", ("library",)),
    Chore("Post a letter", ("kiosk", "post office")),
    Chore("Borrow a book about bread", ("library",)),
    Chore("Buy fresh apples", ("market",)),
    Chore("Post a heavy parcel", ("kiosk", "post office")),
    Chore("Buy fresh plums", ("market",)),
    Chore("Post a birthday letter", ("kiosk", "post office")),
    Chore("Borrow a book about boats", ("library",)),
]


class Town:
    def visit(self, chore, place, bag, day):
        """Return a status and the words the agent hears."""
        if place not in chore.places:
            return "elsewhere", "cannot be done here"
        if day in CLOSED_ON.get(place, ()):
            return "closed", "closed today"
        if NEEDS[place] not in bag:
            return "refused", f"refused, no {NEEDS[place]}"
        return "done", "done"
