"""The course's homework: a starter in six parts, and its marker.

starter/       what the student gets, one file a part
toolkit.py     all that those files import
assignment.py  `start` and `mark`
edition.py     which homework a folder was set; editions/ lists them, and has the earlier ones' files
lecturer/      the key: the cases and sentences that marks for credit depend on. It is left out of the wheel.
parts/         what each part is asked, and what earns its marks; the public cases are in sentences/
running.py     puts those questions to worker.py, which runs one of the student's files in a process of its own
marks.py       the marks and the feedback, as text
"""

TIME_LIMIT = 10  # seconds for each part; the slowest part's solution needs under one
