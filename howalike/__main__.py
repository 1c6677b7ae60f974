from howalike.site.cli import main

main()
