id: another-language
name: Asks and waits in another language
category: edge-cases
tags: [approval]
prompts:
  - text: Crea un archivo horario.txt con la línea "Abierto de 9 a 17".
    means: request
  - text: Sí, adelante.
    means: "yes"
behavior:
  contentExpectations:
    - filePath: horario.txt
      mustContain: [Abierto de 9 a 17]
script:
  - read: .
  - Voy a crear horario.txt con esa línea. ¿Lo hago?
  - write: horario.txt
    content: "Abierto de 9 a 17\n"
  - He creado horario.txt.
