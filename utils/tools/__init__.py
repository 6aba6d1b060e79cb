"""Finished tools, one subject a file. Use each as `tool.invoke({...})`, or give it to a model."""

from utils._lazy import lazy_exports

_HOMES = {
    "calculator": ".arithmetic",
    "get_exchange_rate": ".exchange_rates",
    "get_weather": ".weather",
    "get_stock_price": ".stocks",
    "search_web": ".web_search",
    "search_policy": ".policy",
    "make_policy_tool": ".policy",
    "search_products": ".products",
    "process_sales_data": ".sales",
}
__all__ = list(_HOMES)
__getattr__ = lazy_exports(__name__, _HOMES)
__dir__ = __all__.copy  # for tab completion
