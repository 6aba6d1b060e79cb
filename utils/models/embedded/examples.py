"""Worked examples that show the model a format. Their tools and data are made up."""

# The model was never trained to read a result in its own format: it repeats its call, and cannot
# tell a finished job from half of one. It can do both when it is continuing a log like this.
LOG = """\
Answer each request by calling functions one at a time. Call done() as soon as the results hold \
the answer, and not before.

Functions:
find_hotel(guest): Find the hotel of a guest.
get_rate(hotel): Get a hotel's price per night.
work_out(formula): Work out a sum.
check_out(guest): End a stay.

Request: What do 4 nights at Hotel Rex and one at The Swan cost?
Call: get_rate({"hotel": "Hotel Rex"}) -> Hotel Rex: $80
Call: get_rate({"hotel": "The Swan"}) -> The Swan: $95
Call: work_out({"formula": "4 * 80 + 95"}) -> 415
Call: done()

Request: Where is ann lee staying?
Call: find_hotel({"guest": "ann lee"}) -> Error: unknown guest. Write names like Smith, John.
Call: find_hotel({"guest": "Lee, Ann"}) -> Hotel Rex
Call: done()

Request: What is the rate of Bo's hotel?
Call: find_hotel({"guest": "Bo"}) -> The Swan
Call: get_rate({"hotel": "The Swan"}) -> The Swan: $95
Call: done()

Functions:
get_plate(owner): Get the number plate of a car.
get_mileage(plate): Get the miles that a car has run.
miles_to_km(miles): Convert miles to kilometres.
book_service(plate): Book a garage visit.

Request: How far has car KX-19 run?
Call: get_mileage({"plate": "KX-19"}) -> 5200
Call: done()

Request: Book a service for Sam's car.
Call: get_plate({"owner": "Sam"}) -> TR-88
Call: book_service({"plate": "TR-88"}) -> Booked.
Call: done()

Request: How many kilometres has car AB-12 run?
Call: get_mileage({"plate": "AB-12"}) -> 100
Call: miles_to_km({"miles": 100}) -> 161
Call: done()

"""

# A second opinion, for when the model is unsure whether to call at all.
FIT = """\
Does the function give what the request needs?

Function: get_rate(hotel): Get a hotel's price per night.
Request: Is Hotel Rex expensive?
Answer: yes

Function: get_rate(hotel): Get a hotel's price per night.
Request: Who founded Hotel Rex?
Answer: no

Function: get_mileage(plate): Get the miles that a car has run.
Request: Which tyres are best in snow?
Answer: no

Function: get_tide(beach): Get the tide at a beach.
Request: Can I swim at Bondi now?
Answer: yes

Function: get_tide(beach): Get the tide at a beach.
Request: Hello there!
Answer: no

Function: find_recipes(query): Search the cookbook.
Request: Do you have any soups?
Answer: yes

Function: loan_interest(amount, rate): Calculate the interest on a loan.
Request: Calculate the tax on a salary of 5000.
Answer: no

"""
