"""The course: lessons, the judging of fixes, and what the student has done."""
