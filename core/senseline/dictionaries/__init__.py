"""What dictionaries, grammar and a language model can say of a word's lines."""

from senseline.dictionaries._chat import DraftError, LanguageModel, has_language_model, language_model
from senseline.dictionaries._comparison import Comparison, compare
from senseline.dictionaries._download import WordnetUnavailableError
from senseline.dictionaries._expressions import Expression, fixed_phrases, names_and_compounds
from senseline.dictionaries._match import Match, line_probabilities, match
from senseline.dictionaries._parts_of_speech import parts_of_speech
from senseline.dictionaries._senses import Credit, DictionarySense
from senseline.dictionaries._wordnets import Wordnets, open_wordnets
