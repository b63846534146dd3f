"""What a run says about its clusters: subclusters, names, summaries and the map."""
