def encode(data: bytes):
    return data.hex()
