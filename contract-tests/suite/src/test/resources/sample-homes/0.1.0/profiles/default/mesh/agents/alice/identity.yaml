id: alice
name: alice
role: agent
description: ""
transports:
  hermes_webhook:
    protocol: hermes-webhook
    url: http://127.0.0.1:0/mesh/receive
    auth:
      public_key: |
        -----BEGIN PUBLIC KEY-----
        MCowBQYDK2VwAyEAmV4LPv+A9M2COv1tToQEaGnIJV8cyCZP4qFNyleSQeM=
        -----END PUBLIC KEY-----
