"""Columns that identify or locate a person, which no import keeps."""

import re

from howalike.tables.columns import name_key

_PERSONAL = re.compile(
    r"(worker|client|remote|user)?ip(v[46])?(addr|address)?|.*ipaddress.*|.*e?mail(address)?"
    r"|.*(latitude|longitude)|lat|lon|lng|.*location|geo.*|city|town|region|country(code)?"
    r"|countryof(birth|residence)|(post|postal|zip)code|zip|(street|home|postal)?address"
    r"|(recipient)?(first|last|full|sur)name|externalreference|(tele)?phone(number)?"
)


def is_personal(heading: str) -> bool:
    return bool(_PERSONAL.fullmatch(name_key(heading)))
