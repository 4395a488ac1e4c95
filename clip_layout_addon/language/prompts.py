"""What users type, made fit for CLIP."""

import textwrap
import unicodedata

from ..domain.limits import PROMPT_TEXT

MAX_PROMPT = 300  # characters; CLIP reads 75 tokens


def clean_prompt(typed: str) -> tuple[str, list[str]]:
    """The prompt, and notes on what could not be used. An emoji stands for its name, such as "blue heart"."""
    PROMPT_TEXT.check(typed)
    start, notes = unicodedata.normalize("NFKC", typed.strip()[: 4 * MAX_PROMPT]), []
    prompt = " ".join("".join(map(_spelt_out, start)).split())
    if len(prompt) > MAX_PROMPT:
        prompt = textwrap.wrap(prompt, MAX_PROMPT)[0]
        notes.append(f"The prompt is over {MAX_PROMPT} characters long, so only its beginning is used")
    letters = [letter for letter in prompt if letter.isalpha()]
    if prompt and not letters and "#" not in prompt:  # a colour's code may be all digits
        return "", ["The prompt has no words, so it is not used"]
    if not all(map(str.isascii, letters)):
        notes.append("CLIP reads English far better than other languages, so the result may not follow the prompt")
    return prompt, notes


def _spelt_out(character: str) -> str:
    category = unicodedata.category(character)
    if category == "So":
        return f" {unicodedata.name(character, '').lower()} "
    unseen = category.startswith("C") or unicodedata.name(character, "").startswith(("VARIATION", "EMOJI MODIFIER"))
    return " " if unseen else character
