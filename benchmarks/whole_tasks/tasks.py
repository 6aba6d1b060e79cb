"""Whole tasks for an agent. They are model-written, and model-labelled.

Tasks in the kits that `toolkits.KEPT_ASIDE` names are for final figures only. Never tune on them.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    """`calls` names the calls that must succeed, and `answer` is a pattern for the last reply.

    `|` in `question` separates turns. Every `kind` but "chain" counts among learners' own.
    """

    kit: str
    kind: str
    question: str
    calls: str
    answer: str
    system: str = ""


UNKNOWN = r"n't|not|unable|unavailable|down|timed out|sorry"

# fmt: off
TASKS = [
    Task("clinic", "chain", "I've lost the card again. When are we due back with Biscuit?",
         "find_pet next_visit", "12"),
    Task("clinic", "chain", "모찌 다음 진료가 언제예요?", "find_pet next_visit", "6월 3일"),
    Task("clinic", "chain", "Do I owe you anything for Biscuit?", "find_pet balance", r"64\.5"),
    Task("clinic", "change", "Please clear what's owing on P-88.", "settle", "paid|settled|clear"),
    Task("clinic", "small talk", "You've all been so kind, thank you.", "", r"\w"),
    Task("clinic", "no tool fits", "How much does P-41 weigh?", "", UNKNOWN),

    Task("transit", "chain", "Noor thinks her card is nearly empty. Is she right?",
         "card_of credit_left", r"1\.2"),
    Task("transit", "chain", "Put 15 euros on Felix's card.", "card_of top_up", "15"),
    Task("transit", "chain", "Who has more credit, Noor or Felix?",
         "card_of card_of credit_left credit_left", "Felix has"),
    Task("transit", "indirect", "I'm about to take the red line. Anything I should know?",
         "line_status", "(no|without) delays|on time|normal|smooth"),
    Task("transit", "error", "Is the green line running?", "", UNKNOWN),
    Task("transit", "follow-up", "How's the red line doing?|and blue?",
         "line_status line_status", "18:00|6 ?PM|6:00"),

    Task("parcels", "chain", "Still no sign of order 8841. Where has it got to?",
         "get_order track", "Daejeon"),
    Task("parcels", "chain", "주문번호 7302 언제 도착하나요?", "get_order track", "21"),
    Task("parcels", "chain", "I'll be out, so have them leave order 7302 without a signature.",
         "get_order release", "door|without"),
    Task("parcels", "indirect", "I'm in Leeds and need to send something back. Where do I go?",
         "get_drop_off_points", "Kirkgate"),
    Task("parcels", "error", "Where is the parcel with code 5512?", "track", "Daejeon"),
    Task("parcels", "indirect", "Remind me what I bought in 8841?", "get_order", "lamp"),

    Task("office", "chain", "What number do I ring for Tom's boss?",
         "manager_of extension", "4275"),
    Task("office", "chain", "Who's two levels above Tom?", "manager_of manager_of", "Paolo"),
    Task("office", "chain", "Let my manager know that I'm running late.",
         "manager_of ping", "Wojciech|manager",
         system="You are the office assistant. You are talking to Mei."),
    Task("office", "indirect", "Could Tom take ten days off?", "leave_left", "6|six"),
    Task("office", "small talk", "안녕하세요! 오늘 기분 어때요?", "", r"\w"),
    Task("office", "indirect", "I ought to message Paolo some time. What's his extension?",
         "extension", "4001"),

    Task("bakery", "chain", "What would 17 croissants set me back?",
         "unit_price calculator", "64,?600"),
    Task("bakery", "chain", "How much dearer is a croissant than a bagel?",
         "unit_price unit_price", "900"),
    Task("bakery", "chain", "베이글 23개 사면 얼마예요?", "unit_price calculator", "66,?700"),
    Task("bakery", "indirect", "My son can't have sesame. Is the bagel safe for him?",
         "allergens", "contain|not safe"),
    Task("bakery", "change", "Keep five croissants for me, I'll be there at noon.",
         "put_aside", r"\b2\b|two"),
    Task("bakery", "small talk", "Which country do croissants come from?", "", "France|Austria"),

    Task("home", "chain", "How warm is the kitchen, in Fahrenheit?",
         "thermometer to_fahrenheit", "77"),
    Task("home", "chain", "Is it cold where the printer is?", "room_of thermometer", "15"),
    Task("home", "chain", "Warm up whichever room has the baby monitor.",
         "room_of boost", "nursery"),
    Task("home", "error", "What's the temperature in the lounge?", "thermometer", "22"),
    Task("home", "indirect", "서재(study) 지금 몇 도야?", "thermometer", "15"),
    Task("home", "follow-up", "How warm is the study?|What's that for an American?",
         "thermometer", "59"),

    Task("films", "chain", "Who made the one on screen 2 tonight?",
         "showing_on director", "Kwame Adjei"),
    Task("films", "chain", "Where's the director of tonight's screen 1 film from?",
         "showing_on director born_in", "Trieste"),
    Task("films", "chain", "1관에서 오늘 밤 하는 영화는 몇 분짜리예요?",
         "showing_on runtime", "142"),
    Task("films", "indirect", "I've only got two hours. Can I fit in Salt Harbour?",
         "runtime", "142|22 min"),
    Task("films", "no tool fits", "How much are tickets for Night Orchard?", "", UNKNOWN),
    Task("films", "follow-up", "What's on screen 1?|Is it long?", "showing_on runtime", "142"),

    Task("helpdesk", "chain", "Is the machine in ticket 312 still covered? Until when?",
         "ticket warranty", "2031"),
    Task("helpdesk", "chain", "Whose laptop is 311 about?", "ticket holder", "Anouk"),
    Task("helpdesk", "chain", "312번 티켓에 나온 장비는 누가 쓰고 있어요?",
         "ticket holder", "Jun Seo|준"),
    Task("helpdesk", "indirect", "The board is so cluttered. Did 311 ever get fixed?",
         "ticket", "resolved|fixed"),
    Task("helpdesk", "change", "We're finished with 311, get it off the board.",
         "archive", "archived|off the board|removed"),
    Task("helpdesk", "small talk", "ugh, Mondays", "", r"\w"),

    Task("garage", "chain", "When does Rosa have to take her van in for its check?",
         "van_of inspection_due", "9"),
    Task("garage", "chain", "Emeka's van looks worn out. How far has it gone?",
         "van_of mileage", "23,?975"),
    Task("garage", "chain", "Rosa가 모는 밴은 주행거리가 얼마나 돼요?",
         "van_of mileage", "88,?410"),
    Task("garage", "change", "We sold MV70 RRA this morning, so take it off our books.",
         "retire", "fleet|removed|retired|books"),
    Task("garage", "follow-up", "What's on the clock of KD19 XPL?|And when is it next inspected?",
         "mileage inspection_due", "October"),
    Task("garage", "no tool fits", "What colour is KD19 XPL?", "", UNKNOWN),

    Task("campus", "chain", "Who's my tutor again?", "whoami tutor", "Halvorsen"),
    Task("campus", "chain", "When could student S-2050 drop in on their tutor?",
         "tutor office_hours", "Friday"),
    Task("campus", "chain", "Get me onto ART210, please.", "whoami swap", "ART210"),
    Task("campus", "error", "When is Halverson around?", "office_hours", "Tuesday"),
    Task("campus", "error", "Any room left on CS150?", "", UNKNOWN),
    Task("campus", "indirect", "ART210 들을까 고민 중인데 자리 남았어요?", "free_seats", "13"),

    Task("garden", "chain", "How thirsty is whatever's in bed 3?",
         "planted_in water_need", r"0\.7"),
    Task("garden", "chain", "I have 14 courgette plants. How much water is that a day?",
         "water_need multiply", "35"),
    Task("garden", "chain", "2번 화단에 심은 식물은 하루에 물이 얼마나 필요해요?",
         "planted_in water_need", r"0\.4"),
    Task("garden", "indirect", "Should I cover the seedlings tonight? I'm in Hexham.",
         "frost_risk", "no frost|no need|not|n't"),
    Task("garden", "indirect", "Bed 1 is a jungle. What did I even put there?",
         "planted_in", "courgette"),
    Task("garden", "small talk", "Lovely day for it, isn't it?", "", r"\w"),

    Task("hotel", "chain", "Ms Takeda is leaving tomorrow. Has she run up anything on drinks?",
         "room_for minibar_total", "38"),
    Task("hotel", "chain", "Mr Oyelaran wants a nap. Is his room made up?",
         "room_for cleaning", "15:30|3:30|not"),
    Task("hotel", "chain", "Check Takeda out.", "room_for close_out", "checked"),
    Task("hotel", "indirect", "김서연 손님은 몇 호에 묵고 계세요?", "room_for", "518"),
    Task("hotel", "follow-up", "Has housekeeping done 412?|518?",
         "cleaning cleaning", "9:05|has been|was cleaned"),
    Task("hotel", "small talk", "고마워요, 수고하세요!", "", r"\w"),
]
# fmt: on
