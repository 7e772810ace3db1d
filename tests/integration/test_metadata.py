"""The manifest, translations and icons agree with the code and with each other."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import yaml
from PIL import Image

from custom_components.activity_comfort import condition, trigger
from custom_components.activity_comfort.analysis import engine
from custom_components.activity_comfort.config import room_forms, worker_forms
from custom_components.activity_comfort.config.fields import Draft
from custom_components.activity_comfort.config.forms import Section
from custom_components.activity_comfort.core.observation import Activity
from custom_components.activity_comfort.core.worker import announce
from custom_components.activity_comfort.core.worker.address import DEFAULT_PORT
from custom_components.activity_comfort.repairs import Issue

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "custom_components" / "activity_comfort"
MANIFEST = json.loads((FOLDER / "manifest.json").read_text())
TEXTS = json.loads((FOLDER / "translations" / "en.json").read_text())
ICONS = json.loads((FOLDER / "icons.json").read_text())
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
WORKERS_ENTITY = ("binary_sensor", "connection")
SOURCE = "\n".join(path.read_text() for path in FOLDER.rglob("*.py"))


def test_manifest_is_ordered_and_has_the_packages_version():
    keys = list(MANIFEST)

    assert keys == ["domain", "name", *sorted(keys[2:])]
    assert MANIFEST["version"] == PROJECT["version"]
    assert Image.open(FOLDER / "brand" / "icon.png").size == (256, 256)


def test_german_has_every_text_with_the_same_placeholders():
    def placeholders(texts, path=()):
        if isinstance(texts, str):
            return {path: set(re.findall(r"{\w+}", texts))}
        parts = (placeholders(part, (*path, key)) for key, part in texts.items())
        return {key: found for part in parts for key, found in part.items()}

    german = json.loads((FOLDER / "translations" / "de.json").read_text())
    assert placeholders(german) == placeholders(TEXTS)


def test_the_app_is_this_version_and_may_announce_itself():
    app = yaml.safe_load((ROOT / "app" / "config.yaml").read_text())

    assert app["version"] == PROJECT["version"]
    assert app["discovery"] == [announce.DOMAIN] == [MANIFEST["domain"]]
    assert app["watchdog"].endswith(f"[PORT:{DEFAULT_PORT}]")


def test_requirements_on_demand_are_the_packages_own():
    declared = {*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["ncnn"]}

    assert {*engine.COMMON_REQUIREMENTS, *engine.ENGINE_REQUIREMENTS.values()} <= declared


@pytest.mark.parametrize("language", ["en", "de"])
async def test_every_entity_has_its_id_and_each_state_a_text_and_an_icon(
    home, entity_registry, language
):
    home.hass.config.language = language
    entry = await home.add_room()
    entities = entity_registry.entities.get_entries_for_config_entry_id(entry.entry_id)

    assert {(item.domain, item.translation_key) for item in entities} == {
        (domain, key) for domain, keys in TEXTS["entity"].items() for key in keys
    } - {WORKERS_ENTITY}
    for item in entities:
        suffix = "" if item.domain == "climate" else f"_{item.translation_key}"
        assert item.entity_id == f"{item.domain}.office{suffix}"
        texts = TEXTS["entity"][item.domain][item.translation_key]
        icons = ICONS["entity"][item.domain].get(item.translation_key, {})
        assert "default" in icons or item.original_device_class in ("temperature", "occupancy")
        if options := (item.capabilities or {}).get("options"):
            assert set(icons["state"]) <= set(options) == set(texts["state"])


async def test_every_field_and_choice_has_a_text(hass):
    def check(fields, texts):
        sections = {key: item for key, item in fields.items() if isinstance(item, Section)}
        assert set(sections) == set(texts.get("sections", ()))
        for key, section in sections.items():
            check(section.fields, texts["sections"][key])
        assert set(texts["data_description"]) <= fields.keys() - sections == set(texts["data"])
        for key in texts["data"]:
            if options := fields[key].selector(hass, key).config.get("options"):
                values = {item["value"] if isinstance(item, dict) else item for item in options}
                assert values == set(TEXTS["selector"][key]["options"])

    draft = Draft(hass, {})
    for step, form in {
        "user": room_forms.new_room_form({}),
        "reconfigure": room_forms.RECONFIGURE,
        "confirm": room_forms.confirm_form(draft, from_area=True, watched=True, battery=True),
        **dict.fromkeys(("worker", "pair", "pair_again"), worker_forms.WORKER),
    }.items():
        check(form.fields, TEXTS["config"]["step"][step])
    for step, form in {"limits": room_forms.limits_form(draft), **room_forms.OPTION_FORMS}.items():
        check(form.fields, TEXTS["options"]["step"][step])


def test_every_error_issue_and_action_has_a_text():
    errors = {*TEXTS["config"]["error"], *TEXTS["options"]["error"]}
    actions = yaml.safe_load((FOLDER / "services.yaml").read_text())

    assert set(re.findall(r'FormError\(\s*[\w.]+,\s*"(\w+)"', SOURCE)) <= errors
    assert all(f'"{error}"' in SOURCE for error in errors)
    raised = re.findall(r'(?:translation_key=|_refusal\()"(\w+)"', SOURCE)
    assert set(raised) == set(TEXTS["exceptions"])
    assert set(Issue) == set(TEXTS["issues"])
    assert set(actions) == set(TEXTS["services"]) == set(ICONS["services"])
    for name, action in actions.items():
        assert set(action["fields"]) == set(TEXTS["services"][name]["fields"])


@pytest.mark.parametrize(
    ("kind", "offered"), [("triggers", trigger.TRIGGERS), ("conditions", condition.CONDITIONS)]
)
def test_every_trigger_and_condition_is_described(kind, offered):
    described = yaml.safe_load((FOLDER / f"{kind}.yaml").read_text())

    assert set(offered) == set(described) == set(TEXTS[kind]) == set(ICONS[kind])
    for name, item in described.items():
        assert set(item["fields"]) == set(TEXTS[kind][name]["fields"])
        if activity := item["fields"].get("activity"):
            assert set(activity["selector"]["select"]["options"]) == {*Activity, "vacant"}
