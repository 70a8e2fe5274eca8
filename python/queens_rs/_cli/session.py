"""A game in progress at the command line. Each command gives the text to show."""

import os
import random
from argparse import Namespace
from contextlib import suppress

from .. import Game
from .drawing import draw, name_of, names_of, player_name
from .opponent import USUAL_LEVEL, Opponent, other, take_opponent
from .review import report
from .saving import save_games
from .source import collection_of, game_of
from .streams import is_interactive

# Level 4 answers at once. The top level takes seconds, so it is kept for the strongest opponents.
_LEAST_HINT_LEVEL, _TOP_LEVEL = 4, 5


class Session:
    def __init__(self, options: Namespace) -> None:
        self.game = game_of(options)
        self._collection = collection_of(options)
        self._as_saved: Game | None = self.game.copy()
        self._last_saves: dict[str, bytes] = {}
        self._has_resigned = False
        self._seed = random.getrandbits(64) if options.seed is None else options.seed
        colour, level = take_opponent(self.game) or (None, USUAL_LEVEL)
        colour, level = options.computer or colour, options.level or level
        self._opponent = Opponent(colour, level) if colour else None
        if not colour and (options.level is not None or options.seed is not None):
            raise ValueError("--level and --seed need --computer")
        if colour and not self.game.outcome:
            self.game.best_move(level=1)  # A board beyond the engine must be refused at once.

    def ending(self) -> str | None:
        if self._has_resigned:
            return f"{player_name(other(self.game.turn))} wins"
        return str(self.game.outcome) if self.game.outcome else None

    def is_computers_turn(self) -> bool:
        return not self.ending() and self._is_computers(self.game.turn)

    def _is_computers(self, colour: str) -> bool:
        return self._opponent is not None and self._opponent.colour == colour

    def computers_turn(self) -> str:
        assert self._opponent
        player, point = player_name(self.game.turn), self._think(self._opponent.level, self._seed)
        board = self.move(point)
        return f"{board}\n{player} plays {name_of(point)}" if point else f"{player} passes"

    def hint(self) -> str:
        above_the_computer = min(self._opponent.level + 1, _TOP_LEVEL) if self._opponent else 0
        return f"Try {name_of(self._think(max(above_the_computer, _LEAST_HINT_LEVEL)))}"

    def _think(self, level: float, seed: int | None = None) -> tuple[int, int] | None:
        print(end="The computer is thinking...\n" if is_interactive() else "", flush=True)
        return self.game.best_move(level=level, seed=seed)

    def move(self, point: tuple[int, int] | None) -> str:
        self.game.play(point)
        return draw(self.game)

    def resign(self) -> str:
        self._has_resigned = True
        return f"{player_name(self.game.turn)} resigns"

    def undo(self) -> str:
        if self._has_resigned:
            self._has_resigned = False
            return draw(self.game)
        # The computer's reply is taken back too, unless the person's move ended the game.
        plies = 2 if self._is_computers(other(self.game.turn)) else 1
        if self._opponent and len(self.game.moves) < plies:
            return "You have no move to undo"
        for _ in range(plies):
            self.game.undo()
        return draw(self.game)

    def new_game(self) -> str:
        how_to_resume, old = self.how_to_resume(), self.game
        if self._collection:  # The new game goes last, and the one that is left stays as saved.
            games = [*self._collection.before, self._as_saved, *self._collection.after]
            self._collection = self._collection._replace(before=[*filter(None, games)], after=[])
        self._as_saved = None
        self.game = Game(old.size, old.max_count, rule=old.rule)
        self._last_saves, self._has_resigned, self._seed = {}, False, self._seed + 1
        return "\n".join(filter(None, [how_to_resume, draw(self.game)]))

    def set_level(self, level: float | None) -> str:
        if not self._opponent:
            return "The computer is not playing: begin with play --computer"
        self._opponent = self._opponent._replace(level=level or self._opponent.level)
        return f"The computer plays at level {self._opponent.level}"

    def review(self) -> str:
        try:
            return report(self._record())
        except KeyboardInterrupt:
            if not is_interactive():
                raise
            return "The review is stopped"

    def save(self, name: str) -> str:
        path, record = os.path.expanduser(name), self._record()
        if self._opponent:
            self._opponent.sign(record, path)
        real = os.path.realpath(path)
        before: list[Game] = []
        after: list[Game] = []
        if self._collection and self._collection.real_path == real:
            before, after = self._collection.before, self._collection.after
        games = [*before, record, *after]
        self._last_saves[real], remarks = save_games(path, games, self._last_saves.get(real))
        self._as_saved = record if len(games) > 1 else self._as_saved
        for remark in remarks:
            print(remark)
        argument = f'"{path}"' if " " in path else path
        argument += f" --game {len(before) + 1}" * (len(games) > 1)
        if self.ending():
            return f"Saved. To study it: queens-rs review {argument}"
        # A pos file has no headers to name the computer in.
        options = self._computers_options() if path.lower().endswith(".pos") else ""
        return f"Saved. To go on later: queens-rs play --resume {argument}{options}"

    def _record(self) -> Game:
        """A copy of the game, whose headers declare the result as it now is."""
        record = self.game.copy()
        if self._has_resigned:
            record.headers.pop("ResultDigit", None)
            record.headers["RE"] = "W+R" if record.turn == "black" else "B+R"
        return record

    def how_to_resume(self) -> str | None:
        """The moves of an unfinished game, and the command that resumes it."""
        game = self.game
        if self.ending() or not game.moves:
            return None
        text = f"Moves: {names_of(game.moves)}"
        with suppress(ValueError):  # Pos notation has no set-up stones, and no column past z.
            text += f"\nTo go on later: queens-rs play --resume {game.to_pos()}"
            text += self._boards_options() + self._computers_options()
        return text

    def _boards_options(self) -> str:
        game, usual = self.game, Game()
        settings = [
            ("--size", game.size, usual.size),
            ("--max-count", game.max_count, usual.max_count),
            ("--rule", game.rule.value, usual.rule.value),
        ]
        return "".join(f" {flag} {value}" for flag, value, default in settings if value != default)

    def _computers_options(self) -> str:
        opponent = self._opponent
        return f" --computer {opponent.colour} --level {opponent.level}" if opponent else ""
