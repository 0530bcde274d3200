apiVersion: v1
kind: Service
metadata:
  name: {{ include "muster.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "muster.labels" (list . "request") | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "muster.selector" (list . "request") | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "muster.name" . }}-status
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "muster.labels" (list . "status") | nindent 4 }}
spec:
  selector: {{- include "muster.selector" (list . "status") | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
