"""Powers, Faith actions and opposed rolls."""
