"""A question with a yes that does something."""

from collections.abc import Callable
from dataclasses import dataclass

from gestured.errors import GesturedError
from gestured.ui.guide.step import Card, Choice, Prompt, Row, Step


@dataclass
class OfferStep(Step):
    question: str
    text: str
    yes: str
    accept: Callable[[], object]
    symbol: str = ""
    rows: tuple[Row, ...] = ()
    prompt: Prompt = Prompt("Answer with your fingers", "Hold up one or two, until the button has filled.")  # noqa: RUF009
    name = "Finish"
    _problem = ""

    def card(self) -> Card:
        if self._problem:
            prompt = Prompt("That did not work", mark="warning")
            return Card("Something went wrong", self._problem, prompt, yes=Choice("Go on", self.end))
        yes, no = Choice(self.yes, self._accept), Choice("Not now", self.end)
        return Card(self.question, self.text, self.prompt, symbol=self.symbol, rows=self.rows, yes=yes, no=no)

    def _accept(self) -> None:
        try:
            self.accept()
            self.end()
        except GesturedError as error:
            self._problem = str(error)
