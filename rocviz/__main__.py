from rocviz.cli import main

raise SystemExit(main())
