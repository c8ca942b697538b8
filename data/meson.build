install_data('packaging/org.gimp.GIMP.Plugin.Inkfacet.metainfo.xml',
             install_dir: get_option('datadir') / 'metainfo')
