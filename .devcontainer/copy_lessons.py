"""Fill my-notebooks/ as `toolcourse lab` does, for an editor that needs no JupyterLab."""

from toolcourse.lab.folder import copy_missing_lessons
from toolcourse.lab.reference import refresh_reference
from toolcourse.lab.switching import language_for
from utils.layout import DEFAULT_FOLDER

language = language_for(DEFAULT_FOLDER) or "en"
copy_missing_lessons(DEFAULT_FOLDER, language)
refresh_reference(DEFAULT_FOLDER, language)
print(f"Your notebooks are in {DEFAULT_FOLDER}.")
