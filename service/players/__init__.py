"""Who is calling: tokens and their keys, profiles, outside sign-ins, deletion and idle guests."""
