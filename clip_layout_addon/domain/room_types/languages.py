"""What rooms are called in other European languages. The English names are in the rows of the table."""

import re
import unicodedata

# By the English name, a line for each group of languages: German; Dutch; French; Spanish and Portuguese; Italian;
# the Nordic ones; Polish, Czech and Russian. A star stands for the rest of a compound word.
NAMES = {
    "bedroom": (
        "schlaf*, *schlafzimmer, *schlafraum, gästezimmer, elternzimmer, "
        "*slaapkamer, slaapk, slapen, logeerkamer, "
        "chambre, chbre, suite parentale, "
        "dormitorio, dorm, recámara, alcoba, "
        "letto, camera matrimoniale, camera doppia, camera singola, "
        "*sovrum, *soverom, *soveværelse, makuuhuone, "
        "sypialnia, ložnice, спальня"
    ),
    "nursery": (
        "kinderzimmer, kinderzi, jugendzimmer, spielzimmer, "
        "kinderkamer, babykamer, speelkamer, "
        "chambre enfant, chambre d enfant, chambre bébé, salle de jeux, "
        "dormitorio infantil, habitación infantil, cuarto de juegos, quarto de criança, "
        "cameretta, camera bambini, "
        "barnrum, barnerom, børneværelse, lastenhuone, "
        "pokój dziecka, pokój dziecięcy, dětský pokoj, детская"
    ),
    "living": (
        "wohnen, wohn, wohnzimmer, wohnzi, wohnraum, wohnbereich, stube, "
        "woonkamer, wonen, huiskamer, zitkamer, "
        "salon, séjour, pièce de vie, "
        "estar, salón, salão, "
        "soggiorno, salotto, salone, zona giorno, "
        "vardagsrum, allrum, stue, dagligstue, olohuone, "
        "pokój dzienny, obývací pokoj, obývák, гостиная"
    ),
    "dining": (
        "essen, ess, esszimmer, essplatz, essbereich, essecke, essdiele, speisezimmer, "
        "eetkamer, eethoek, eten, "
        "manger, sàm, repas, "
        "comedor, jantar, "
        "pranzo, tinello, "
        "matsal, matrum, matplats, spisestue, ruokailu*, "
        "jadalnia, jídelna, столовая"
    ),
    "living dining": "wohnesszimmer, wohnessbereich, wohnessraum",
    "kitchen": (
        "*küche, kochen, kochnische, "
        "keuken, koken, "
        "cuisine, "
        "cocina, cozinha, "
        "cucina, cucinino, cottura, "
        "kök, kjøkken, køkken, keittiö, "
        "kuchnia, aneks kuchenny, kuchyně, kuchyň, кухня"
    ),
    "living kitchen": (
        "wohnküche, wohn küche, woonkeuken, cuisine ouverte, cuisine américaine, cocina americana, "
        "soggiorno con angolo cottura, salon z aneksem"
    ),
    "bathroom": (
        "bad, badezimmer, duschbad, gästebad, elternbad, kinderbad, wannenbad, dusche, gästewc, "
        "badkamer, badk, "
        "bain, bains, sdb, sde, salle d eau, douche, "
        "baño, aseo, banho, banheiro, lavabo, instalação sanitária, "
        "bagno, servizio igienico, "
        "badrum, baderom, badeværelse, toalett, dusch, kylpyhuone, pesuhuone, "
        "łazienka, toaleta, koupelna, ванная, санузел, туалет"
    ),
    "study": (
        "*büro, arbeiten, arbeitszimmer, arbeitsraum, bibliothek, "
        "werkkamer, studeerkamer, kantoor, "
        "bureau, bibliothèque, "
        "despacho, estudio, oficina, escritório, biblioteca, "
        "ufficio, "
        "*kontor, arbetsrum, työhuone, "
        "gabinet, biuro, pracovna, кабинет"
    ),
    "workplace": "großraum, großraumbüro, kantoortuin, kontorslandskap",
    "corridor": (
        "*flur, gang, korridor, "
        "overloop, "
        "couloir, dégagement, dgt, palier, "
        "pasillo, distribuidor, corredor, "
        "corridoio, disimpegno, "
        "käytävä, "
        "korytarz, chodba, коридор"
    ),
    "hall": (
        "diele, eingang*, windfang, vorraum, vorzimmer, "
        "hal, inkom, "
        "entrée, "
        "entrada, recibidor, vestíbulo, átrio, "
        "ingresso, "
        "tambur, vindfang, eteinen, "
        "przedpokój, hol, wiatrołap, předsíň, zádveří, прихожая"
    ),
    # Any that is left unfurnished.
    "storage": (
        "abstell*, abst, hwr, hauswirtschaft*, waschküche, technik*, heiz*, hausanschluss*, keller*, lager*, vorrat*, "
        "speisekammer, ankleide*, trepp*, aufzug, schacht, luftraum, *balkon, loggia, *terrasse, "
        "berging, bijkeuken, wasruimte, meterkast, inloopkast, trap, vide, terras, "
        "cellier, buanderie, débarras, rangement, placard, dressing, escalier, cave, chaufferie, "
        "arrière cuisine, balcon, "
        "trastero, lavadero, despensa, vestidor, escalera, terraza, garaje, varanda, arrumos, garagem, escada, "
        "balcone, ripostiglio, lavanderia, cabina armadio, cantina, scala, terrazzo, terrazza, "
        "förråd, klädkammare, tvätt*, balkong, bod, vaskerom, bryggers, altan, varasto, parveke, "
        "spiżarnia, pralnia, kotłownia, schody, garaż, taras, komora, šatna, кладовая, балкон, лоджия"
    ),
}
# These say whose a room is, or only that it is one, so they count where no other word does: "Bad Eltern" is a bathroom.
VAGUE_NAMES = {
    "nursery": "kind, kinder, enfant, enfants",
    "bedroom": "eltern, gast, gäste, zimmer, parents, habitación, cuarto, quarto, camera, værelse, pokój, pokoj",
    "living": "sala",
}
LINKS = {"and": "und, et, y, e, en, och, og", "with": "mit, met, avec, con, com, med"}

_UNREADABLE = "\ufffd"  # what a reader leaves of an accented letter in another encoding
_WORD = re.compile(rf"(?:[^\W\d_]|{_UNREADABLE})+|[/&+,]")
_LETTERS = str.maketrans({"ø": "o", "æ": "a", "ł": "l"})
_LONGEST = 4  # words in a name


def _folded(text: str) -> str:
    """The same for "Büro", "BUERO" and "Buro"."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return re.sub(r"(?<=[aou])e|(?<=a)a", "", "".join(c for c in letters if not unicodedata.combining(c)))


def _by_spelling(table: dict[str, str]) -> dict[str, str]:
    pairs = [(name, english) for english, names in table.items() for name in names.split(", ")]
    garbled = [(re.sub(r"[à-ÿß]", _UNREADABLE, name), english) for name, english in pairs]
    return {_folded(name): english for name, english in pairs + garbled}


_ENGLISH, _VAGUE, _LINKS = map(_by_spelling, (NAMES, VAGUE_NAMES, LINKS))
_STARTS = {name[:-1]: english for name, english in _ENGLISH.items() if name.endswith("*")}
_ENDS = {name[1:]: english for name, english in _ENGLISH.items() if name.startswith("*")}


def _english(phrase: str) -> str | None:
    if phrase in _ENGLISH or " " in phrase:
        return _ENGLISH.get(phrase)
    # The end of a compound says what it is: a "Kellerflur" is a corridor.
    by_its_end = (english for end, english in _ENDS.items() if phrase.endswith(end))
    by_its_start = (english for start, english in _STARTS.items() if phrase.startswith(start))
    return next(by_its_end, None) or next(by_its_start, None)


def in_english(name: str, vague: bool = False) -> str:
    """ "1.02 Wohnen/Essen" is "living / dining". A name without such a word comes back as it is."""
    said = _WORD.findall(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFC", name)))
    folded, translated, at, any_known = [_folded(word) for word in said], [], 0, False
    while at < len(said):
        phrases = ((length, " ".join(folded[at : at + length])) for length in range(_LONGEST, 0, -1))
        known = ((length, _VAGUE.get(phrase) if vague else _english(phrase)) for length, phrase in phrases)
        length, english = next((each for each in known if each[1]), (1, None))
        translated.append(english or _LINKS.get(folded[at], said[at]))
        at, any_known = at + length, any_known or bool(english)
    return " ".join(translated) if any_known else name
