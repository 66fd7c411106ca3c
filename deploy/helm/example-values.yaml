image:
  repository: your-team/weir
publicUrl: https://weir.example.org
kafka:
  brokers: kafka1:9093,kafka2:9093
  secret: weir-kafka
database:
  url: jdbc:postgresql://db1/weir?sslmode=require
  secret: weir-database
server:
  tlsSecret: weir-tls
  args:
    - --disk-budget=500G
collectors:
  hall-a:
    source: ufm
    fabric: hall-a
    args:
      - --ufm=http://ufm1:9001/csv/metrics
