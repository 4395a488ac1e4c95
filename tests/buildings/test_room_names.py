import pytest

from clip_layout_addon.buildings.labels import named_type


@pytest.mark.parametrize(
    ("room_type", "names"),
    [
        ("library", "Büro; Buero; BUERO 2; Bu\u0308ro; B\ufffdro; IfcSpace/1.04 Einzelbüro 12,4 m²; Werkkamer"),
        ("kitchen", "Kueche; Teeküche; K\ufffdche; Kök; Kjøkken; Cozinha; Kuchnia; Кухня; FloorKueche; Kitchen_floor"),
        ("bedroom", "Elternschlafzimmer; Eltern; Zimmer 2; Chambre avec salle de bain; Camera da letto; Soveværelse"),
        ("bedroom", "Sovevaerelse; Quarto 1; A203 Level two north wing large main bedroom of the second flat"),
        ("kids_room", "Kind 1; Chambre d'enfant; Børneværelse; Cameretta"),
        ("bathroom", "Bad Eltern; Gäste-WC; Salle d'eau; Cuarto de baño; Łazienka; Bagno camera; Master Bath; SdB"),
        ("living_room", "Wohnen; Sala; Sala de estar; Séjour; Woonkamer; Vardagsrum; Pokój dzienny"),
        ("dining_room", "Salle à manger; Sala da pranzo; Sala de jantar; Essen"),
        ("living_dining", "Wohnen/Essen; Wohn- und Esszimmer; Salón-comedor"),
        ("living_kitchen", "Wohnküche; Wohnen / Kochen / Essen; Soggiorno con angolo cottura; Woonkeuken"),
        ("corridor", "Kellerflur; Dégagement; Overloop"),
        ("hall", "Entrée; Windfang; Przedpokój"),
        ("other", "Abstellraum; HWR; Balcón; Waschküche; Dachterrasse; Ankleide Eltern; Luftraum; Bedroom closet"),
        ("", "IfcSpace/4; Wohnung 3; Erdgeschoss; Plane.001; Floor; "),
    ],
)
def test_names_as_they_are_typed(room_type, names):
    assert {name: named_type([name]) for name in names.split("; ")} == dict.fromkeys(names.split("; "), room_type)


def test_a_number_and_a_long_name_are_read_together():
    assert named_type(["0.12", "Zimmer", "Arbeiten", "14,2 m²"]) == "library"
