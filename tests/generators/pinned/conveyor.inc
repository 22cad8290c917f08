{"conveyor", "uniform", 0x5627ffd93fe92937},
{"conveyor", "scattered", 0x17f922942e941df4},
{"conveyor", "headwind", 0x35e41e10fd302c41},
{"conveyor", "serpentine", 0x502353e4b6a8ab0b},
