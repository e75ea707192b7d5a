"""What makes a game a show: remarks that follow it, news of the lead, and the finale. All of it is public."""
