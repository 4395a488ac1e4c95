"""What is handed over at the end of a job: a plan, and a schedule of the furniture."""
