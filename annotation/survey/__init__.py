"""The pages that participants see. They use no session, login or script, and no other host."""
