install_data('packaging/org.gimp.GIMP.Plugin.Inkfacet.metainfo.xml',
             install_dir: get_option('datadir') / 'metainfo')
install_data('NETWORKS', 'LICENSE.Apache-2.0', install_dir: plug_in_dir)
