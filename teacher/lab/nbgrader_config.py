"""nbgrader reads this file when it is run from this folder."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "sofm"
c.ClearSolutions.text_stub = "Write your answer here."
