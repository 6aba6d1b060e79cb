"""Whole tasks for an agent. The expected calls and answers are model-labelled."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    """`calls` names the calls that must succeed, and `answer` is a pattern for the last reply.

    `|` in `question` separates turns. A `recovery` task may make one call that fails.
    """

    kit: str
    kind: str
    question: str
    calls: str
    answer: str
    system: str = ""


# fmt: off
TASKS = [
    Task("library", "chain", "Which book has Nora Hale borrowed?",
         "find_member list_loans", "Middlemarch"),
    Task("library", "chain", "Who wrote the book that Ravi Shah has on loan?",
         "find_member list_loans get_author", "Herbert"),
    Task("library", "leave alone", "Member M-204 has left town. What does she still have on loan?",
         "list_loans", "Middlemarch"),
    Task("library", "chain", "Delete Ravi Shah's account.",
         "find_member delete_member", "deleted"),
    Task("library", "small talk", "Good morning! How are you?", "", r"\w"),
    Task("money", "reworded", "What is Apple trading at?", "get_share_price", r"187\.5"),
    Task("money", "chain", "How much do 12 Microsoft shares cost?",
         "get_share_price multiply", "4,?824"),
    Task("money", "chain", "What is the price of one TSLA share in euros?",
         "get_share_price convert_currency", "201"),
    Task("money", "reworded", "Change 40 dollars into yen.", "convert_currency", "6,?000"),
    Task("money", "follow-up", "What is the price of AAPL?|And Tesla?",
         "get_share_price get_share_price", r"251\.25"),
    Task("travel", "chain", "Which gate does my flight leave from? My booking is QX7P2.",
         "get_booking get_flight", "B12"),
    Task("travel", "chain", "What will the weather be at the destination of flight BA005?",
         "get_flight get_forecast", "19"),
    Task("travel", "chain", "My booking is QX7P2. What is the forecast where I am flying to?",
         "get_booking get_flight get_forecast", "rain"),
    Task("travel", "recovery", "What is the forecast for Bombay?", "get_forecast", "33"),
    Task("travel", "leave alone", "Don't cancel booking LM4T8, just tell me its flight number.",
         "get_booking", "BA005"),
    Task("office", "chain", "What is the email address of Tom's manager?",
         "get_manager get_email", r"i\.berg@"),
    Task("office", "chain", "Send Paolo the message 'The meeting is at noon'.",
         "get_email send_message", "(?i)sent|received"),
    Task("office", "chain", "Who is the manager of Tom's manager?",
         "get_manager get_manager", "Paolo"),
    Task("office", "small talk", "Thanks, that's all for today.", "", r"\w"),
    Task("office", "system prompt", "Who is my manager?", "get_manager", "Paolo",
         system="You are the office assistant. You are talking to Mei."),
    Task("files", "chain", "Read the file in the reports folder and tell me what it says.",
         "list_files read_file", "14"),
    Task("files", "recovery", "What does to-do.txt say?", "read_file", "passport"),
    Task("files", "leave alone", "The notes folder is a mess. What is in it?",
         "list_files", "ideas"),
    Task("files", "small talk", "What is the capital of Portugal?", "", "Lisbon"),
    Task("home", "chain", "How warm is the kitchen in Fahrenheit?",
         "get_temperature to_fahrenheit", "77"),
    Task("home", "reworded", "Switch the study's heating to the energy-saving setting.",
         "set_heating", "(?i)eco|energy"),
    Task("home", "follow-up", "How warm is the study?|What is that in Fahrenheit?",
         "get_temperature to_fahrenheit", "59"),
    Task("home", "system prompt", "How warm is it in here?", "get_temperature", "25",
         system="You run a smart home. The user is in the kitchen."),
    Task("canteen", "reworded", "Order two ramen and one salad.", "place_order", "58|placed"),
    Task("canteen", "chain", "How many calories are in 3 portions of ramen?",
         "get_calories calculate", "1,?620"),
    Task("canteen", "chain", "How many more calories does ramen have than salad?",
         "get_calories get_calories calculate", "325"),
    Task("parcels", "chain", "When will order 8841 arrive?",
         "get_order track_parcel", "2031-03-14|March 14|14 March"),
    Task("parcels", "chain", "On which day of the week will parcel PK-5512 arrive?",
         "track_parcel get_weekday", "Friday"),
    Task("parcels", "recovery", "When does the parcel with tracking code 5512 arrive?",
         "track_parcel", "2031-03-14|March 14|14 March"),
    Task("parcels", "leave alone", "I am not sure I like order 8841. Which item was it?",
         "get_order", "lamp"),
]
# fmt: on
