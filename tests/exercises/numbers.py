from utils.settings import CHECKS_DIR


def lesson_numbers():
    """The course's lessons that have exercises, such as "03"."""
    return sorted(path.stem[-2:] for path in CHECKS_DIR.glob("lesson_[0-9][0-9].py"))
