"""Line charts, laid out once for the window, paper and the web."""
