"""What the dashboard and the report both draw of a team, without Qt or HTML."""
