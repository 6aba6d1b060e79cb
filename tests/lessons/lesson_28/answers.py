PRELUDE = """
from dataclasses import dataclass
from langchain.agents.middleware import dynamic_prompt, wrap_model_call
from langchain.tools import ToolRuntime
from langchain_core.tools import tool

@dataclass
class Staff:
    name: str
    role: str = "clerk"
"""

SKILL_TOOL = """
def skill_tool(skills):
    @tool
    def read_skill(runtime: ToolRuntime[Staff], name: str):
        '''Read a skill.'''
        mine = {k: v for k, v in skills.items() if runtime.context.role in v["roles"]}
        if name in mine:
            return "Steps: " + mine[name]["steps"]
        return f"There is no {name!r}. You may load {sorted(mine)}."
    return read_skill
"""

REMIND = """
@dynamic_prompt
def remind(request):
    text = request.system_prompt or ""
    for todo in request.state.get("todos") or []:
        if todo["status"] in ("pending", "in_progress"):
            text += f"\\n[ ] {todo['content']}"
    return text
"""
SORTED = REMIND.replace(
    'request.state.get("todos") or []', 'sorted(request.state.get("todos", []), key=str)'
)
ONLY_IF_PENDING = REMIND.replace(
    "return text", "return text if 'pending' in str(request.state) else request.system_prompt or ''"
)

ESCALATE = """
def escalate(strong):
    @wrap_model_call
    def choose(request, handler):
        failed = False
        for message in request.messages:
            if message.type == "human":
                failed = False
            elif message.type == "tool":
                failed = failed or message.status == "error"
        return handler(request.override(model=strong) if failed else request)
    return choose
"""

ANSWERS = {
    "28.1": {
        "right": [
            SKILL_TOOL,
            SKILL_TOOL.replace('"Steps: "', 'f"{name}, for a {runtime.context.role}: "'),
            SKILL_TOOL.replace('"Steps: "', 'mine[name]["description"] + ": "'),
        ],
        "wrong": [
            (SKILL_TOOL.replace('"Steps: " + mine[name]["steps"]', "mine[name]"), "whole skill"),
            (SKILL_TOOL.replace("name: str", "name: str, role: str = ''"), "only name"),
            (SKILL_TOOL.replace("runtime.context.role", "'manager'"), "to no others"),
            (SKILL_TOOL.replace("sorted(mine)", "sorted(skills)"), "and nothing else"),
            (SKILL_TOOL.replace("You may", "{name in skills}. You may"), "the skill exists"),
            (SKILL_TOOL.replace("if name in mine", "if True"), "ended the run"),
            (SKILL_TOOL.replace("return read_skill", ""), "Is a return missing"),
            (SKILL_TOOL.replace('v["roles"]', 'str(v["roles"])'), "to no others"),
            (
                SKILL_TOOL.replace('return f"There', 'return " ".join(mine)  # "'),
                "Return a sentence",
            ),
        ],
    },
    "28.2": {
        "right": REMIND,
        "wrong": [
            (REMIND.replace('.get("todos")', '["todos"]'), "Read it with get"),
            (REMIND.replace('"in_progress"', ""), "not completed"),
            (REMIND.replace('"in_progress"', '"in_progress", "completed"'), "and no other"),
            (REMIND.replace("request.system_prompt or ", ""), "Start with that prompt"),
            (REMIND.replace('request.system_prompt or ""', "str(request.system_prompt)"), "None"),
            (REMIND.replace("return text", "return text + ' To do.'"), "nothing left to do"),
            (REMIND.replace("@dynamic_prompt", ""), "Expected a middleware"),
            (SORTED, "in order"),
            (ONLY_IF_PENDING, "The only item"),
        ],
    },
    "28.3": {
        "right": ESCALATE,
        "wrong": [
            (ESCALATE.replace("failed or ", ""), "the small model answered"),
            (ESCALATE.replace('== "human"', '== "user"'), "the strong model answered"),
            (ESCALATE.replace("return handler", "handler(request); return handler"), "once"),
            (ESCALATE.replace("return choose", ""), "Expected a middleware"),
            (ESCALATE.replace('message.status == "error"', '"error" in message.text'), "its text"),
            (ESCALATE.replace("request.messages", "request.messages[-10:]"), "every result"),
        ],
    },
}

EQUIVALENT = {
    "28.1": {
        "name: str -> name": "the exercise does not ask for the annotation",
        "', ' -> ''": "the exercise does not say what stands between the names",
    },
    "28.2": {
        "'\\n' -> 'other'": "the exercise does not say what stands between the items",
        "without 'Still to do:'": "the exercise asks for no heading",
        "'Still to do:' -> ''": "the exercise asks for no heading",
    },
}
