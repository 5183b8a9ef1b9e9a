"""The inputs that a machine's `defer` rules hold."""

from dataclasses import dataclass

from model.states import NEVER
from world import Input


@dataclass(eq=False)
class Offer:
    """An input on its way through the active states, or held since. Its limit is set by the first rule to defer it."""

    sent: Input
    time_left: float | None = None
    is_deferred: bool = False
    is_handled: bool = False
    # How many transitions the machine had made when this was last offered, unless an update has come since.
    offered_at: int | None = None


class HeldInputs:
    def __init__(self, room: int) -> None:
        self.room = room
        self.offers: list[Offer] = []

    def has_room_for(self, offer: Offer) -> bool:
        return offer in self.offers or len(self.offers) < self.room

    def file(self, offer: Offer, transitions: int) -> None:
        """Keeps or drops an input that has just been offered."""
        offer.offered_at = transitions
        if not offer.is_deferred or offer.is_handled:
            self.offers = [held for held in self.offers if held is not offer]
        elif offer not in self.offers:
            self.offers.append(offer)

    def age(self, dt: int) -> None:
        for offer in self.offers:
            assert offer.time_left is not None
            offer.time_left, offer.offered_at = offer.time_left - dt, None
        self.offers = [offer for offer in self.offers if offer.time_left is not None and offer.time_left > 0]

    def next_to_offer(self, transitions: int) -> Offer | None:
        return next((offer for offer in self.offers if offer.offered_at != transitions), None)

    def deadline(self) -> float:
        return min((offer.time_left for offer in self.offers if offer.time_left is not None), default=NEVER)
