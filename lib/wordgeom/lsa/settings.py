"""What a space remembers about how it was made."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from wordgeom.text.tokens import STOP_WORDS


@dataclass(frozen=True)
class Settings:
    """Kept with the vectors, so that later text is treated as the corpus was."""

    corpus: str = ""
    documents: int = 0
    weighting: str = "none"
    min_count: int = 1
    power: float = 0.0  # the vectors are scaled by the singular values to this power
    stop_words: frozenset[str] = field(default=STOP_WORDS, repr=False)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"stop_words": sorted(self.stop_words)}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Settings":
        return replace(cls(**fields), stop_words=frozenset(fields["stop_words"]))
