"""What the lessons share. The names here and in `utils.tools` are public; the rest is private."""

from utils._lazy import lazy_exports

_HOMES = {
    "DATA_DIR": ".settings",
    "get_model": ".models.choose",
    "get_embeddings": ".models.choose",
    "download_models": ".models.embedded.download",
    "ScriptedModel": ".models.scripted",
    "model_server": ".models.server",
    "check": ".exercises.feedback",
    "hint": ".exercises.feedback",
    "exercise": ".exercises.registry",
    "Wrong": ".exercises.registry",
    "progress": ".exercises.progress",
    "show": ".display",
    "read_sales": ".tools.sales_file",
    "use_chart_style": ".tools.charts",
    "service_url": ".services.addresses",
    "service_fault": ".services.faults",
    "yahoo_session": ".services.yahoo_client",
    "create_app": ".app",
}
__all__ = list(_HOMES)
__getattr__ = lazy_exports(__name__, _HOMES)
__dir__ = __all__.copy  # for tab completion
