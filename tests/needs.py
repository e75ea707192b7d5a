"""The models that the tests use. script/test fetches them first, where their progress can be seen."""

import sys

import models.piper
import models.piper_parts
from models import ModelError
from voice.recognizers.registry import fetch_models


def fetch():
    try:
        fetch_models("whisper")
        models.piper_parts.ensure(models.piper.ensure())
    except ModelError as error:
        sys.exit(str(error))
