"""Synthetic rosters. No real Witch Hunters roster was found, so these follow the two catalogues' names and nesting."""

import json
import zipfile
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring

THIRD, FIFTH, OTHER = "542b-105b-a073-a6c1", "4101-1aa1-07eb-3eab", "0000-0000-0000-0000"


def upgrade(name, *children, number=1, **more):
    return {"name": name, "type": "upgrade", "number": number, "selections": list(children), **more}


def model(name, number=1, *children, **more):
    return upgrade(name, *children, number=number, **more) | {"type": "model"}


def unit(name, *children, **more):
    return upgrade(name, *children, **more) | {"type": "unit"}


def stat_line(name, type_name, **figures):
    columns = [{"name": column.replace("_", " "), "$text": figure} for column, figure in figures.items()]
    return {"name": name, "typeName": type_name, "characteristics": columns}


def force(catalogue, *selections, forces=()):
    return {"catalogueId": catalogue, "selections": list(selections), "forces": list(forces)}


def as_json(*forces):
    return json.dumps({"roster": {"name": "Synthetic", "forces": forces}}).encode()


def as_xml(*forces):
    root = Element("roster", name="Synthetic", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    _fill(root, {"forces": list(forces)})
    return tostring(root, encoding="UTF-8", xml_declaration=True)


def _fill(element, node):
    for key, value in node.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for child in value:
                _fill(SubElement(holder, "category" if key == "categories" else key[:-1]), child)
        elif key == "$text":
            element.text = value
        else:
            element.set(key, value if isinstance(value, str) else json.dumps(value))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
