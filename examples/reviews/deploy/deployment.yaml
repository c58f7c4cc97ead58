apiVersion: apps/v1
kind: Deployment
metadata:
  name: reviews
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: reviews
  template:
    metadata:
      labels:
        app.kubernetes.io/name: reviews
    spec:
      containers:
        - name: app
          image: registry.example.com/shop/reviews:0.7.1
