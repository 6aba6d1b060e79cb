"""The size of the chat app's database as one thread grows to 500 short messages.

python benchmarks/chat_storage.py
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware

from utils import ScriptedModel, create_app


def main() -> None:
    model = ScriptedModel(turns=["This is a short answer."], repeat=True)
    # The shop has this middleware too. It adds a step, and so a checkpoint, to every answer.
    agent = create_agent(model, middleware=[HumanInTheLoopMiddleware({"refund_order": True})])
    with TemporaryDirectory() as folder:
        app = create_app(agent, database=Path(folder, "chats.sqlite"))
        with TestClient(app, base_url="http://127.0.0.1") as client:
            thread = f"/api/threads/{client.post('/api/threads').json()['id']}"
            for count in range(2, 501, 2):
                client.post(f"{thread}/messages", json={"text": f"This is message {count - 1}."})
                if count % 100 == 0:
                    assert len(client.get(thread).json()["messages"]) == count
                    size = sum(file.stat().st_size for file in Path(folder).iterdir())
                    print(f"{count} messages {size / 1e6:6.2f} MB", flush=True)


if __name__ == "__main__":
    main()
