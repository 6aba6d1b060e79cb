"""Fill my-notebooks/ as `toolcourse lab` does, for an editor that needs no JupyterLab."""

from utils.classroom.folder import copy_missing_lessons
from utils.classroom.layout import DEFAULT_FOLDER
from utils.classroom.reference import refresh_reference
from utils.classroom.switching import language_for

language = language_for(DEFAULT_FOLDER) or "en"
copy_missing_lessons(DEFAULT_FOLDER, language)
refresh_reference(DEFAULT_FOLDER, language)
print(f"Your notebooks are in {DEFAULT_FOLDER}.")
