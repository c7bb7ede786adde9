const float WIND = 1.0;
