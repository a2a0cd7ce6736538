from wordgeom.cli import main

main(prog_name="wordgeom")
