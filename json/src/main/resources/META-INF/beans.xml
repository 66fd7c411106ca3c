<!-- Makes Quarkus look into this jar for resources and beans. -->
<beans/>
